"""From the spans that a network finds to marks: propose fixes, weigh them, and choose."""
