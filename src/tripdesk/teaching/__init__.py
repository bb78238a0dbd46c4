"""What a teacher uses: the class report, links and slides."""
