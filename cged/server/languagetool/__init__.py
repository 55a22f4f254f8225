"""LanguageTool's protocol."""
