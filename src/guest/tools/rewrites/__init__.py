"""Other ways to spell the same thing. They ignore scopes, so only a run tells whether one works."""
