// The results folder, which no task can see. results/ownership.py and core/staging.py do the same for the command
// line, and give the tasks their `claims` and `replaced`. conf/output.config says where files wait.

// Why the run may not write these files, if it may not.
def outdirProblem(location, claims) {
    def outdir = file(location, glob: false)
    def folders = [outdir, outdir.resolve('multiqc/content')] + claims.collect { claim -> outdir.resolve(claim.witness).parent }
    folders.toUnique().findResult { folder -> unwritable(folder) } ?: claims.findResult { claim -> foreignResult(outdir, claim) }
}

// Tries the folder, or the one in which it would be made, and leaves nothing behind.
def unwritable(folder) {
    if (folder.scheme != 'file') {
        return null
    }
    if (!folder.exists()) {
        return unwritable(folder.parent)
    }
    if (!folder.isDirectory()) {
        return "${folder} is a file, where the results need a folder: move it, or give another --outdir"
    }
    def probe = folder.resolve(".probe-${workflow.sessionId}")
    try {
        probe.text = 'x'
        probe.delete()
        return null
    }
    catch (failure) {
        probe.delete()
        return "results cannot be written in ${folder} (${reason(failure)}): mend that, or give another --outdir"
    }
}

def reason(failure) {
    failure instanceof java.nio.file.AccessDeniedException ? 'Permission denied' : failure.toString().split(': ').last()
}

def foreignResult(outdir, claim) {
    def present = claim.files.collect { name -> outdir.resolve(name) }.findAll { path -> path.exists() }
    def witness = outdir.resolve(claim.witness)
    def head = witness.isFile() ? witness.withReader('ISO-8859-1') { reader -> reader.lines().limit(100).toList() } : []
    def is_own = head.any { line -> line.contains(claim.mark) }
    def taken = present.find { path -> path.isDirectory() || (path.size() && !is_own) }
    taken ? "${taken} is not rnasift's, and would be replaced: move it, or give another --outdir" : null
}

// Call before any task that publishes. `replaced` is read at the end, and its last file marks a whole result.
def publishOnSuccess(run, location, replaced) {
    def outdir = file(location, glob: false)
    def staging = outdir.resolve(".partial-${run.launchDir.toString().md5()}")
    def reports = run.launchDir.resolve(".nextflow/reports/${location.md5()}")
    staging.deleteDir()
    run.onComplete {
        try {
            // A run may succeed without results, under -preview or errorStrategy 'ignore'.
            if (run.success && replaced && staging.resolve("new/${replaced.last()}~").exists()) {
                moveAll(swap(staging, outdir, replaced))
                // Nextflow writes its reports after the last handler.
                Runtime.runtime.addShutdownHook(new Thread({ publishReports(reports, outdir.resolve('pipeline_info')) }))
            }
            staging.deleteDir()
        }
        catch (failure) {
            staging.deleteDir()
            log.error("rnasift: error: outdir ${location} cannot be written (${failure}): mend that, and add -resume")
            // Nextflow ignores an error that a handler raises.
            System.exit(1)
        }
    }
}

// [source, target] pairs. Files leave in the reverse order of `replaced`, and arrive in its order.
def swap(staging, outdir, replaced) {
    def drafts = [:]
    staging.resolve('new').eachFileRecurse { path -> drafts[staging.resolve('new').relativize(path).toString().replace('~', '')] = path }
    def ranks = replaced.withIndex().collectEntries()
    def names = drafts.keySet().findAll { name -> drafts[name].isFile() }.sort { name -> ranks.getOrDefault(name, -1) }
    def old = (names.findAll { name -> ranks[name] == null } + replaced).collectMany { name -> matching(outdir.resolve(name)) }
    def leaving = old.toUnique().reverse().indexed().collect { number, path -> [path, staging.resolve("${number}.old")] }
    leaving + names.collect { name -> [drafts[name], outdir.resolve(name)] }
}

// The last part of the path may hold a `*`.
def matching(path) {
    def found = [path]
    if (path.name.contains('*') && path.parent.exists()) {
        path.parent.eachFileMatch(~path.name.replace('.', '\\.').replace('*', '.*')) { match -> found.add(match) }
    }
    found.findAll { match -> match.isFile() }
}

// Makes every move, or undoes those that it made.
def moveAll(moves) {
    def made = []
    try {
        moves.each { source, target ->
            target.parent.mkdirs()
            source.renameTo(target)
            made.add([source, target])
        }
    }
    catch (failure) {
        made.reverseEach { source, target -> target.renameTo(source) }
        throw failure
    }
}

def publishReports(reports, folder) {
    try {
        reports.listFiles()?.each { report -> report.moveTo(folder.resolve(report.name)) }
        reports.delete()
    }
    catch (failure) {
        System.err.println("rnasift: warning: Nextflow's own reports stay in ${reports} (${reason(failure)})")
    }
}
