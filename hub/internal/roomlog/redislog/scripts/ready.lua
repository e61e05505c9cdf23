-- Redis runs this only if it would take a write.
return {}
