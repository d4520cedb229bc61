"""The editor: a project on disk, a learner behind it, and the page that corrects its trees."""
