rule train_chunkers:
    input:
        cards=part("cards", "{game}"),
    output:
        chunkers=part("chunkers", "{game}"),
        curves=part("curves", "{game}"),
    params:
        call=call("kibitz.cards.train:train"),
        game="{game}",
        max_cards=budget["cards"]["train_cards"],
        max_iterations=budget["cards"]["epochs"],
        seed=plan.seed,
    threads: 1
    resources:
        mem_mb=700,
    log:
        log_of("train/chunkers-{game}"),
    script:
        "job.py"


rule categorize_sentences:
    input:
        games=plan.parts("games", "gameknot"),
        comments=plan.parts("comments", "gameknot"),
        labels=plan.labels("gameknot") / "chess-categories.tsv",
        labelled=plan.labelled("comments", "gameknot"),
    output:
        weights=part("category_weights", "gameknot"),
        sentences=part("sentences", "gameknot"),
    params:
        call=call("kibitz.models.sentences:build"),
    threads: 1
    resources:
        mem_mb=1000,
    log:
        log_of("train/sentences"),
    script:
        "job.py"


rule train_mentions:
    input:
        **{
            table: plan.parts(table, "gameknot") + plan.parts(table, "relay")
            for table in ("games", "moves", "comments")
        },
    output:
        weights=part("mention_weights", "commented"),
    params:
        call=call("kibitz.models.mentions:train"),
        cap=budget["commentary"]["mention_games"],
        seed=plan.seed,
    threads: 1
    resources:
        mem_mb=700,
    log:
        log_of("train/mentions"),
    script:
        "job.py"


rule train:
    input:
        expand(rules.train_chunkers.output, game=CARD_GAMES),
        rules.categorize_sentences.output,
        rules.train_mentions.output,
