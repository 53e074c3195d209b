rule evaluate_cards:
    input:
        chunks=expand(part("chunks", "{game}"), game=CARD_GAMES),
    output:
        metrics=part("metrics", "cards"),
    params:
        call=call("kibitz.evaluation.cards:evaluate"),
        scoring=plan.scoring,
    threads: 1
    resources:
        mem_mb=600,
    log:
        log_of("evaluate/cards"),
    script:
        "job.py"


rule evaluate_commentary:
    input:
        generations=expand(part("generations", "{model}"), model=["temp", "re"]),
        references=part("reference_sentences", "gameknot"),
    output:
        metrics=part("metrics", "commentary"),
        statistics=part("bleu_statistics", "commentary"),
    params:
        call=call("kibitz.evaluation.commentary:evaluate"),
        scoring=plan.scoring,
    threads: 1
    resources:
        mem_mb=500,
    log:
        log_of("evaluate/commentary"),
    script:
        "job.py"


rule evaluate_categories:
    input:
        comments=plan.labelled("comments", "gameknot"),
        labels=plan.labels("gameknot") / "chess-categories.tsv",
    output:
        metrics=part("metrics", "categories"),
    params:
        call=call("kibitz.evaluation.categories:evaluate"),
        scoring=plan.scoring,
    threads: 1
    resources:
        mem_mb=600,
    log:
        log_of("evaluate/categories"),
    script:
        "job.py"


rule evaluate:
    input:
        rules.evaluate_cards.output,
        rules.evaluate_commentary.output,
        rules.evaluate_categories.output,
