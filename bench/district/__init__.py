"""The speed and size of live play, beside oTree and a bare broadcast. Run `python -m bench.district`."""
