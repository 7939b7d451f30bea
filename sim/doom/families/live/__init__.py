"""The game ports on a map whose lines and sectors act. Items give what they should, but monsters are passive."""
