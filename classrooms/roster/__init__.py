"""Who is who. Students have no accounts, so a typed name is a claim, and five promises limit its harm.

1. Typing a name never opens, uses up or overwrites another child's work, marks or key. A typed name only
   ever starts a new player (`joining`). A screen shows that player's own key, never the student's (`keys`).
   A device that a classmate has taken stops being the last child (`devices`).
2. A child who proves who they are, by key, their own device, the teacher or the school's system (`lti`),
   gets their own first try. Anyone may say that their name was used, and play (`joining`). The better proof
   counts meanwhile (`tries`).
3. A student has one counted try in a season, the earliest, whatever is merged later (`tries`).
4. Where two children claim one name, the teacher is shown the dispute, and no mark is exported for it until
   one click settles it (`disputes`).
5. A deleted name is nowhere: not in a suffixed copy, a "joined as", a file or the database (`forgetting`).

Work belongs to a player. The player's `student`, `proof`, `doubt` and `key` are its claim to a name, and a
correction changes only that claim.
"""
