"""Looking inside training data and models: checks, explanations and the report."""
