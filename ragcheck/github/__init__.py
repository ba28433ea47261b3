"""What the action does on GitHub: the comment, annotations, the nightly issue and the history."""
