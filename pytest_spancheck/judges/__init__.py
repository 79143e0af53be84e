"""Does this evidence support this claim?"""
