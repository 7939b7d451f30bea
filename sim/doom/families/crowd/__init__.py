"""The game ports with a large crowd on the endless floor. The rules are those of the family `doom`."""
