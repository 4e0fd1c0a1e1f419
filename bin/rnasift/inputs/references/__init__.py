"""The genome, the annotation and the transcripts' sequences, and what they say of an interval."""
