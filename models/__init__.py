"""The mathematics of HDP-CCG: arrays in, arrays out."""
