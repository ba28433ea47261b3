"""The model of `ragcheck.yaml`, and its reader."""
