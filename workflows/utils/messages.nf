// What users are told. Each failure that they can mend ends the run with one line.

def showNotes(run) {
    run.samples.each { sample -> sample.notes.each { note -> log.info("rnasift: ${sample.name}: ${note}") } }
    run.notes.each { note -> log.warn("rnasift: ${note}") }
}

def refuse(message) {
    error("rnasift: error: ${message}")
}

// The steps that read users' files hand over a refusal as an output, as Nextflow would bury a failed task's message
// in a page of detail. Without its exit code the task is not reused by -resume.
// The caller raises the error: inside an operator, Nextflow hides the message of one that a function raises.
def takeRefusal(refusal) {
    refusal.resolveSibling('.exitcode').delete()
    "rnasift: error: ${refusal.getText('UTF-8')}"
}

def explainFailure(run) {
    def report = run.errorReport ?: ''
    def remedies = [
        /image not known|No such image|could not open image|manifest unknown/: 'a container image is missing: build them all with `make containers` (for Apptainer, `make sif`), or give --registry',
        /ModuleNotFoundError/: 'a Python library is missing: choose a -profile, or run `make setup` and `source .venv/bin/activate`',
    ]
    def message = report.find(/(?<=rnasift: error: ).*/) ?: remedies.find { symptom, _remedy -> report.find(symptom) }?.value
    if (run.exitStatus && message) {
        log.error("rnasift: error: ${message}")
    }
}
