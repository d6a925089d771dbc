"""Result columns, the story, report views, and the items that studies measure."""
