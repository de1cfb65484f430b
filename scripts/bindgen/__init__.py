"""The parts of generate_bindings.py: one reader of the headers, and a writer for each language."""
