"""Taking a plane to the next release, one service at a time. Where it stands follows from the children."""
