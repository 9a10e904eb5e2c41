"""The folder in which a site keeps its hooks and patches. Whoever runs Smalt names it; no custom resource can."""
