"""From annotation, known circles and labelled RNAs to a model folder."""
