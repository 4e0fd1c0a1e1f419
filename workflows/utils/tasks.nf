// What tasks are given. Users' text reaches a task as JSON on its standard input, and users' files are staged under
// fixed names, so that neither passes through a shell. bin/nextflow_task.py is the other end.

// Nextflow's own hash of a task covers the script that it names, but not the modules that the script imports.
def codeDigest() {
    def sources = [projectDir.resolve('requirements/constraints.txt')]
    projectDir.resolve('bin').eachFileRecurse { path -> sources.add(path) }
    sources
        .findAll { path -> path.isFile() && path.parent.name != '__pycache__' }
        .collect { path -> "${projectDir.relativize(path)} ${path.bytes.sha256()}" }
        .sort()
        .join('\n')
        .sha256()
}

def json(value) {
    groovy.json.JsonOutput.toJson(value)
}

def readJson(path) {
    new groovy.json.JsonSlurper().parseText(path.getText('UTF-8'))
}

// A task's request, and the files to stage with it. Each value of `files` is a path or a list of them. The request
// gives each its place in the task's folder, where it has its own name again, for the sake of messages.
def withFiles(request, files) {
    def sources = [:]
    def places = files.collectEntries { key, value ->
        def paths = value instanceof List ? value.indexed(1).collectEntries { n, path -> ["${key}/${n}", path] } : [(key): value]
        def placed = paths.collectEntries { folder, path -> ["${folder}/${path.name}".toString(), path] }
        sources.putAll(placed)
        [key, value instanceof List ? placed.keySet() : placed.keySet().first()]
    }
    [
        request: json(request + places + [files: sources.collectEntries { place, path -> [place, path.toUriString()] }]),
        files: sources.values().collect { path -> stageable(path) },
    ]
}

def findFile(location) {
    def path = file(location, glob: false)
    path.exists() && !path.isDirectory() ? path : null
}

def existingFile(name, location) {
    findFile(location) ?: error("rnasift: error: ${name}: there is no file ${location}: check the path")
}

def givenFiles(parameters, names) {
    parameters.subMap(names).collectEntries { name, location -> [name, existingFile(name, location)] }
}

def referenceFiles(parameters) {
    givenFiles(parameters, ['fasta', 'gtf', 'transcript_fasta', 'phylop', 'repeats', 'snps'])
}

def needsBedtools(references) {
    references.containsKey('repeats') || references.containsKey('snps')
}

// A path from a sample sheet: absolute, a URI, beside the sheet, or else in the launch folder.
def listedFile(sheet, location) {
    def is_relative = !(location =~ /^(\/|~\/|\w+:\/\/)/)
    (is_relative ? findFile(sheet.resolveSibling(location)) : null) ?: findFile(location)
}

def modelFiles(name) {
    def folder = name in ['default', 'paper'] ? projectDir.resolve("assets/models/${name}") : file(name, glob: false)
    def manifest = folder.resolve('modelset.json')
    if (!manifest.exists()) {
        error("rnasift: error: models: ${name} has no modelset.json: give default, paper, or a folder made by training")
    }
    def models = []
    // Unlike listFiles, eachFile follows a link to a folder.
    folder.eachFile { path -> models.add(path) }
    ([manifest] + models.findAll { path -> path.name.endsWith('.npz') }.sort { path -> path.name }).collect { path -> stageable(path) }
}

// Nextflow writes the path of a staged file into a shell script, and does not escape `$`, among others.
// A file with such a path is copied once into the work folder.
def stageable(path) {
    def real = path.scheme == 'file' ? path.toRealPath() : path
    if (real.toString() ==~ /[\w.\/ +=%@-]*/) {
        return path
    }
    def identity = "${real.toUriString()} ${real.size()} ${real.lastModified()}".toString().sha256()
    def copy = workflow.workDir.resolve("renamed/${identity}/${path.name.replaceAll(/[^\w.+-]/, '_')}")
    if (!copy.exists()) {
        copy.parent.mkdirs()
        real.copyTo(copy.resolveSibling("${copy.name}.part")).moveTo(copy)
    }
    copy
}
