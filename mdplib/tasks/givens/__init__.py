"""What the learner is handed, a module for each sheet. Nothing here knows an answer."""
