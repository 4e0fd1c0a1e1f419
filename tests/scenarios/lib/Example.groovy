import groovy.json.JsonOutput
import java.util.zip.ZipFile

// Inputs for the modules, as Nextflow source, and views of outputs that stay the same when the models are retrained.
class Example {
    static final String MODELS = 'files("${projectDir}/assets/models/default/*")'

    static String file(String name) {
        "file(\"\${projectDir}/assets/${name}\")"
    }

    static String request(Map value) {
        "'${JsonOutput.toJson(value)}'"
    }

    static String preparation(Map options = [:]) {
        def sample = [name: 'example', file: 'example.fa', label: 'example.fa']
        def places = ['sample/example.fa': 'example.fa']
        """
        input[0] = ${request([samples: [sample], sample_files: places.keySet(), recipe: 'default', files: places])}
        input[1] = ${file("example/${options.file ?: 'transcripts.fa'}")}
        input[2] = false
        input[3] = 'code'
        """
    }

    static String features(String family) {
        """
        input[0] = PREPARE.out.shards.map { shard ->
            [[id: shard.baseName], shard, ${file("models/default/${family}.features.npz")}]
        }
        input[1] = '{}'
        input[2] = 'code'
        """
    }

    static String scoring() {
        """
        input[0] = PREPARE.out.shards.map { shard -> [[id: shard.baseName], shard] }.join(CIRCRNA_FEATURES.out.table)
        input[1] = ${request([classifiers: 'cp_pcg,cp_lncrna'])}
        input[2] = ${MODELS}
        input[3] = 'code'
        """
    }

    static String gathering() {
        """
        input[0] = ${request([parameters: [classifiers: 'cp_pcg,cp_lncrna', circ_fpr: 0.05, ptrna_fpr: 0.01], versions: [Tool: '1']])}
        input[1] = PREPARE.out.samples
        input[2] = SCORE.out.scored.map { meta, table -> table }
        input[3] = []
        input[4] = ${MODELS}
        input[5] = 'code'
        """
    }

    static void writeTrainingData(project, folder) {
        def python = ['python3', "${project}/tests/make_training_data.py", folder]*.toString().execute()
        python.waitForProcessOutput(System.out, System.err)
        assert python.exitValue() == 0
    }

    static String training() {
        request([rnas: 'rnas/rnas.fa', recipe: 'default', classifiers: ['ptrna'], files: ['rnas/rnas.fa': 'rnas.fa']])
    }

    static String datasets(folder) {
        """
        input[0] = [[id: 'ptrna'], file('${folder}/rnas.fa')]
        input[1] = ${training()}
        input[2] = false
        input[3] = 'code'
        """
    }

    static String trainingFeatures() {
        """
        input[0] = BUILD_DATASETS.out.shards.join(BUILD_DATASETS.out.feature_file)
        input[1] = ${request([skip_structures: true])}
        input[2] = 'code'
        """
    }

    static String fitting(folder) {
        """
        input[0] = channel.of([[id: 'ptrna'], file('${folder}/rnas.fa')])
            .join(BUILD_DATASETS.out.shards)
            .join(PTRNA_FEATURES.out.table)
        input[1] = ${training()}
        input[2] = 'code'
        """
    }

    static Map shard(String path) {
        [name: new File(path).name, pieces: new ZipFile(path).withCloseable { zip -> zip.entries()*.name }]
    }

    static List<Map> rows(path) {
        def lines = new File(path.toString()).readLines()*.split('\t')
        lines.tail().collect { cells -> [lines.head(), cells].transpose().collectEntries() }
    }

    static Map table(path) {
        def records = rows(path)
        [
            columns: records.head().keySet().join(' '),
            ids: records*.id.join(' ').md5(),
            records: records.countBy { row -> "${row.kind} ${row.evidence} ${row.status}".toString() },
        ]
    }

    static List<String> listing(folder) {
        def root = new File(folder.toString()).toPath()
        def names = []
        root.eachFileRecurse { path -> path.toFile().isFile() && names.add(root.relativize(path).toString()) }
        names.findAll { name -> !(name =~ /^pipeline_info\/execution|^multiqc\/content/) }.sort()
    }
}
