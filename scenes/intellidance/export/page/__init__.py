"""The lesson page: one HTML file beside the film, which needs no server and no network."""

from intellidance.export.page.document import PAGE, write_page

__all__ = ["PAGE", "write_page"]
