"""The verdict, as a pure function of trials, baseline and rules."""
