"""One session on the hall's network: captions and voice for phones, a page for OBS, and a desk for the boothmate."""
