process GATHER {
    label 'process_low'
    label 'publishes'
    container "${task.ext.registry}/rnasift-score:${workflow.manifest.version}"
    conda "${moduleDir}/environment.yml"

    input:
    stdin
    path samples
    path scored, stageAs: 'scored/*'
    path features, stageAs: 'features/*'
    path models, stageAs: 'models/*'
    val code

    output:
    path 'results/**', emit: results
    path 'results/pipeline_info/run.json', emit: run

    script:
    """
    gather_results.py --cpus ${task.cpus} --samples ${samples} \\
        --scored scored --features features --models models --outdir results
    """

    stub:
    """
    mkdir -p results/sample results/pipeline_info
    touch results/sample/sample.scores.tsv
    echo '{"samples": [], "notes": [], "versions": {"rnasift": ""}}' > results/pipeline_info/run.json
    """
}
