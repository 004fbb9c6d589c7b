"""A seat for an AI assistant: an MCP server over stdio, on top of the HTTP API."""
