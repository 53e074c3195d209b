engines: {}
