"""What `solve`, `fit`, `diff`, `inspect` and `verify` share."""
