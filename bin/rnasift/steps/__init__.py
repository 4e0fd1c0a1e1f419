"""The pipeline steps, from files to files. Each imports only what it needs, as each has its own container."""
