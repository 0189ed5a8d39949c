"""Self-contained HTML files for a teacher to print or project.

This folder works out the answer keys, so ``site.archives`` keeps it off the pupils' site.
"""
