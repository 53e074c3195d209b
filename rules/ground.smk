rule ground:
    input:
        [],
