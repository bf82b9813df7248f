// Keeps users' text as text in the documents that we write.
#pragma once

#include "impl/support/buffer.h"

// For HTML and XML, in content and in quoted attributes.
void markup_add_escaped(Buffer *out, Str text);

// Within a line or a table cell of Markdown.
void markup_add_markdown_text(Buffer *out, const char *text);

// A Markdown code block that no text can close.
void markup_add_code_block(Buffer *out, const char *language, Str text);
