"""The threads and queues of one interpretation. The stages know of none.

capture → spool → recognition → transcript ⇄ translation
                                    └→ release → stage, synthesis → playback
"""
