STAGES = (rules.fetch, rules.normalize, rules.ground, rules.train, rules.generate, rules.evaluate)
EVERY_PART = [path for stage in STAGES for path in stage.input]


rule report:
    input:
        EVERY_PART,
