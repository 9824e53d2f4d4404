"""What the machine provides: sound, the wake lock, screen readers and Qt's own quirks."""
