"""Signing in from a school's own system, and sending marks back to it: LTI 1.3.

`wire` has all that signs, checks or calls. It is imported only inside functions, so a site without a platform
never loads the library or its cryptography.
"""
