"""Words that say nothing of what a text is about."""

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# scikit-learn's stop words, without those that matter to a helpdesk.
FUNCTION_WORDS = (
    ENGLISH_STOP_WORDS
    - {*"amount bill call fire interest name system top full empty front back move".split()}
) | {
    *"""just does did doing having really able unable like pls plz kindly thanks thank hi hello ok okay
    today yesterday tomorrow ago asap cant dont doesnt didnt wont isnt im ive got getting going
    currently anymore properly correctly longer using regarding attached following yes dear
    whats thats hows theres""".split()
}
