GAME_TABLES = ("games", "moves", "comments", "variations", "rejects")


rule normalize_games:
    input:
        files=part("files", "{dataset}", "{shelf}"),
    output:
        **{table: part(table, "{dataset}-{shard}", "{shelf}") for table in GAME_TABLES},
    params:
        call=call("kibitz.corpora.games:normalize"),
        dataset="{dataset}",
        shard=lambda w: int(w.shard),
        shards=lambda w: plan.shards(w.dataset, w.shelf),
    threads: 1
    resources:
        mem_mb=600,
    log:
        log_of("normalize/{shelf}-{dataset}-{shard}"),
    script:
        "job.py"


rule normalize_cards:
    input:
        files=part("files", "{game}"),
    output:
        cards=part("cards", "{game}"),
        rejects=part("rejects", "{game}"),
    params:
        call=call("kibitz.corpora.cards.normalize:normalize"),
        game="{game}",
    threads: 1
    resources:
        mem_mb=1000,
    log:
        log_of("normalize/{game}"),
    script:
        "job.py"


rule normalize:
    input:
        [plan.parts(table, dataset) for table in GAME_TABLES for dataset in GAME_DATASETS],
        expand(rules.normalize_cards.output, game=CARD_GAMES),
