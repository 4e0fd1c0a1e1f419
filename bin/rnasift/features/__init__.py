"""Feature groups: functions from a batch of records to named columns. They know nothing of classifiers."""
