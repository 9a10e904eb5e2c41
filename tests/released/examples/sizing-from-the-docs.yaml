apiVersion: c5c3.io/v1alpha1
kind: SizingProfile
metadata:
  name: edge
spec:
  base: Minimal
  database:
    storageSize: 20Gi
