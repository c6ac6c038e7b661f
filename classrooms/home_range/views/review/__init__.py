"""Looking back on a season: the review, debriefs, the lab, comparisons, questions and the gradebook."""
