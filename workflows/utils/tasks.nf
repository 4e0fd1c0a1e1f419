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

// A task of the plan, as its standard input and the files to stage with it. The request gives each file a place in the
// task's folder, where it has its own name again, for the sake of messages.
def staged(task) {
    def paths = task.files.collectEntries { place, location -> [place, findFile(location)] }
    [
        request: json(task.request + [files: paths.collectEntries { place, path -> [place, path.toUriString()] }]),
        files: paths.values().collect { path -> stageable(path) },
    ]
}

def findFile(location) {
    def path = file(location, glob: false)
    path.exists() && !path.isDirectory() ? path : null
}

// A file's place starts with the name of its parameter.
def missingFile(tasks) {
    def lost = tasks.collectMany { task -> task.files.entrySet() }.find { entry -> !findFile(entry.value) }
    lost ? "${lost.key.tokenize('/')[0]}: there is no file ${lost.value}: check the path" : null
}

// The plan is given every parameter as text, and those of the input and the models that can be found.
def planningTask(parameters) {
    def given = parameters.findAll { _name, value -> value != null }.collectEntries { name, value ->
        [name, value instanceof List ? value.join(',') : value.toString()]
    }
    def input = given.input ? findFile(given.input) : null
    def files = input ? [('input/' + input.name): input] : [:]
    projectDir.resolve('assets/models').eachDir { folder -> files.putAll(modelFiles(folder, "shipped/${folder.name}")) }
    files.putAll(given.models ? modelFiles(file(given.models, glob: false), 'models') : [:])
    staged([request: [given: given.sort()], files: files.sort()]) + [input: input]
}

def modelFiles(folder, place) {
    def files = [:]
    if (folder.resolve('modelset.json').exists()) {
        // Unlike listFiles, eachFile follows a link to a folder.
        folder.eachFile { path -> files.put("${place}/${path.name}".toString(), path) }
    }
    files.findAll { name, path -> name ==~ /.*(\.npz|\/modelset\.json)/ && path.exists() }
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
