"""The scenarios that come with mobjsim. The first line of each says what it shows."""
