"""Fits the small language components that ship with the package. See docs/method.md."""
