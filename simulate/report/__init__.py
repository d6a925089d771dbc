"""What people read: terminal tables, figures, HTML and Markdown."""

import logging

# With a read-only home it warns that it will keep its font list in a temporary folder, which does no harm.
logging.getLogger("matplotlib").addFilter(
    lambda record: (
        "MPLCONFIGDIR" not in str(record.msg) and "mkdir" not in str(record.msg) and "writable" not in str(record.msg)
    )
)
