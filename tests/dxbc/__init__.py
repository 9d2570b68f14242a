"""Builds DXBC shaders for tests, from text."""
