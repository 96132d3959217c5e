"""The one puzzle that the typed layouts set out."""

ROWS = [
    "OTTERQZB",
    "XSEALKVA",
    "ERMINEJD",
    "WLOVPUCG",
    "REDFOXHE",
    "BEAVERYR",
    "TNUKSDIM",
    "GHAQWZEO",
]
WORDS = ("OTTER", "RED FOX", "BADGER", "ERMINE", "SEAL", "BEAVER")
