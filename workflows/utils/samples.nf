// The samples' files, which no task can see before they are staged, and the batches in which they are prepared.

include { findFile ; staged } from './tasks'

// A path from a sample sheet: absolute, a URI, beside the sheet, or else in the launch folder.
def listedFile(sheet, location) {
    def is_relative = !(location =~ /^(\/|~\/|\w+:\/\/)/)
    (is_relative ? findFile(sheet.resolveSibling(location)) : null) ?: findFile(location)
}

def missingSample(plan, sheet) {
    def lost = plan.samples.find { sample -> !listedFile(sheet, sample.file) }
    lost ? "${sheet.name}, sample ${lost.name}: there is no file ${lost.file}: check the path" : null
}

// A batch starts six tasks, which cost more than a small sample's work. So neighbours under 1 MB share one, up to
// 4 MB or 200 samples. A sample that is added at the end of the sheet changes no batch but the last.
def inBatches(samples, sheet) {
    def batches = []
    samples.each { sample ->
        def path = listedFile(sheet, sample.file)
        def size = path.size()
        def bytes = size >= 0 && size < 1000000 ? size : 4000000
        if (!batches || batches.last().bytes + bytes > 4000000 || batches.last().samples.size() == 200) {
            batches.add([position: batches.size(), bytes: 0, samples: []])
        }
        batches.last().bytes = batches.last().bytes + bytes
        batches.last().samples.add(sample + [file: path])
    }
    batches.collect { batch -> batch + [is_alone: batches.size() == 1] }
}

def preparingTask(plan, batch) {
    def places = batch.samples.indexed(1).collect { number, sample -> "samples/${number}/${sample.file.name}".toString() }
    def samples = [batch.samples, places].transpose().collect { sample, place -> sample + [file: place] }
    def files = [places, batch.samples].transpose().collectEntries { place, sample -> [place, sample.file] }
    def task = staged([request: plan.prepare.request + [samples: samples], files: plan.prepare.files + files])
    task + [meta: [id: samples.first().name, is_alone: batch.is_alone], position: batch.position]
}
