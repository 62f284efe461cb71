package supervisor

// Main returns at once: Windows needs no supervisor.
func Main() {}
