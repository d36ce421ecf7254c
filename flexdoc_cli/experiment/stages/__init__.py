"""The stages of an experiment. Each has `build(experiment, cache, folder)`."""
