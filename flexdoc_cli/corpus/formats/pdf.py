"""The text layer of a PDF."""

from contextlib import closing

from flexdoc_cli.corpus.limits import Unreadable, check_document_size, reading

# PDFium puts one of these where it has joined a word that was hyphenated at a line's end.
JOINS = str.maketrans("", "", "\x02\ufffe\r")


def pdf_text(data: bytes) -> str:
    from pypdfium2 import PdfDocument, PdfiumError, raw

    pages, size = [], 0
    with reading("PDF"):
        try:
            document = PdfDocument(data)
        except PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise Unreadable("encrypted: save a copy without the password") from None
            raise
        with closing(document):
            for page in document:
                with closing(page):
                    pages.append(page.get_textpage().get_text_range())
                check_document_size(size := size + len(pages[-1]))
    text = "\n\n".join(pages).translate(JOINS).strip()
    if not text:
        raise Unreadable("scanned or blank: the PDF has no text; run OCR on it first")
    return text
