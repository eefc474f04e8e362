"""Reads a file into tables, works out which column is which, and turns the rows into entries."""
