// What users are told. Each failure that they can mend ends the run with one line.

def helpText() {
    def groups = new groovy.json.JsonSlurper().parseText(projectDir.resolve('nextflow_schema.json').text)['$defs']
    def sections = groups.values().collect { group ->
        def shown = group['properties'].findAll { _name, option -> !option.hidden }
        ([group.title] + shown.collect { name, option -> helpLine(name, option) }).join('\n')
    }
    (['Usage: nextflow run . --input samples.csv --outdir results -profile docker'] + sections).join('\n\n')
}

def helpLine(name, option) {
    def choices = option['enum'] ? " (${option['enum'].join(', ')})" : ''
    def preset = option['default'] ? " [default: ${option['default']}]" : ''
    "  --${name.padRight(21)}${option.description}${choices}${preset}"
}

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

def explainFailure(run, outdir) {
    def report = run.errorReport ?: ''
    def remedies = [
        /image not known|No such image|could not open image|manifest unknown/: 'a container image is missing: build them all with `make containers` (for Apptainer, `make sif`), or give --registry',
        /ModuleNotFoundError/: 'a Python library is missing: choose a -profile, or run `make setup` and `source .venv/bin/activate`',
    ]
    def message = report.find(/(?<=rnasift: error: ).*/) ?: remedies.find { symptom, _remedy -> report.find(symptom) }?.value
    def explanation = message ? (run.exitStatus ? message : null) : fullDisk(report, run.workDir, outdir)
    if (explanation) {
        log.error("rnasift: error: ${explanation}")
    }
}

// Nextflow's own failures to write give the file's path. A task on a full disk cannot even leave its message.
def fullDisk(report, work, outdir) {
    def has_room = work.scheme != 'file' || work.toFile().usableSpace > 1e6
    def reason = report.find(/No space left on device|Disk quota exceeded|File too large/) ?: (has_room ? null : 'No space left on device')
    if (!reason) {
        return null
    }
    def is_outdir = report.contains('/.partial-') && !report.contains('Error executing process')
    def folder = is_outdir ? "outdir ${outdir}" : "the work folder ${work}"
    "${folder} is full (${reason}): make room, or give another ${is_outdir ? '--outdir' : '-work-dir'}"
}
