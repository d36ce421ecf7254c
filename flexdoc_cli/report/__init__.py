"""Output: tables, figures and pages."""
